about: the movement of the pivot
params: { bone: bone }
refuse:
  there is only one sample: last(t) <= first(t)
value: dist(pos(bone), first(pos(bone)))
reduce: max
max: 1mm
likely: the part turns about its own origin
principle: "weight: a thing turns about the point where it touches"
fix: turn the part about the contact, or counter its travel on every frame
