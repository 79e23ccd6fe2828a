about: Without Node.js, and in any build, the rigs that `runtime` compares keep their bits.
# A snapshot refuses a NaN, so it also shows that every number is finite.
expect:
  - snapshot: { exact: true }
