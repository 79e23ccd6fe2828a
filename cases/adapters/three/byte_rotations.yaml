about: These keys are bytes, and so off unit length. three.js plays them as they are, and agrees once they are normalized.
matrix:
  keys:
    - { name: as_stored, normalize: false, fails: true }
    - { name: normalized, normalize: true, fails: false }
rig: ${env.RIGPROBE_CORPUS}/gltf/generator/Animation_SamplerType_01.gltf
engine:
  options: { normalize_keys: "${keys.normalize}" }
schedule: { fps: 47 }
expect:
  - matches: { engine: keyframes, within: 0.01%, shell: 10%, fails: "${keys.fails}" }
