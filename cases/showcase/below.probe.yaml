about: being below the other bone
params: { bone: bone, other: bone }
value: pos(bone).y < pos(other).y
reduce: share
min: 100%
