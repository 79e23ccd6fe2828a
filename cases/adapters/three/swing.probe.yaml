about: the distance from where it hangs
params: { bone: bone, anchor: bone, drop: length }
value: dist(bone, pos(anchor) - drop * up)
