about: the agreement of heading and direction
params: { bone: bone, towards_x: 0, towards_z: 0 }
value: dot(axis(bone, x), unit(vec(towards_x, 0, towards_z)))
reduce: min
min: 0.94
