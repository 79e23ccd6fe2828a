about: the leg's lean from vertical
params: { hip: bone, foot: bone, limit: 4deg }
value: angle(pos(foot) - pos(hip), -up)
max: $limit
likely: the foot did not step back under the body
