"""Runs rigprobe beside its peers, and beside itself on ten times the work. docs/speed.md says what it needs.

usage: python3 benches/speed.py [PART...]
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import Command, costs

HERE = Path(__file__).resolve().parent
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", HERE.parent / "target")) / "release"
CORPUS = Path(os.environ["RIGPROBE_CORPUS"]).resolve()
ANIMSMITH = os.environ.get("ANIMSMITH", "animsmith")
KNIGHT = CORPUS / "gltf/KayKitKnight.glb"
CIRCUS = CORPUS / "spine/celestial-circus/celestial-circus-pro.json"
GODETTE = CORPUS / "vrm/Godette_vrm_v4.vrm"
# The limits are wide because a failing test would add the work of its report.
PROBES = "expect: [finite, bone_length: {max: 99}, stays_within: {region: {y: [-1e6, 1e6]}}]"
KEEPS_POSES = "expect: [finite, assert: {that: t >= 0s, during: [0s, 0s]}]"
TINY = "rig: {bones: {a: {}}}\nmatrix: {x: {from: 1, to: 100}}\nschedule: {steps: 1, root: {at: [$x, 0, 0]}}"


def ours(name: str, case: str, copies: int = 1, jobs: int = 1, may_fail: bool = False) -> Command:
    """Writes the case into a project of its own. Unless it expects something else, it expects `finite`."""
    folder = Path(name, "cases")
    folder.mkdir(parents=True, exist_ok=True)
    for copy in range(copies):
        (folder / f"case{copy}.yaml").write_text(case if "expect" in case else f"{case}\nexpect: [finite]")
    return Command([RELEASE / "rigprobe", "run", "--jobs", str(jobs), folder], (0, 1) if may_fail else (0,))


def beside(work: str, own: Command, peer: Command) -> None:
    a, b = costs(own, peer)
    figures = f"{a.seconds:7.3f} s {a.mebibytes:5.0f} MiB | {b.seconds:7.3f} s {b.mebibytes:5.0f} MiB"
    print(f"{work:28} {figures} | time {b.seconds / a.seconds:6.2f}x, memory {b.mebibytes / a.mebibytes:5.2f}x")


def played(file: Path, clip: str, steps: int, more: str = "") -> str:
    return f"rig: {file}\nschedule: {{clip: {clip}, loop: true, dt: 1/60s, steps: {steps}, {more}}}"


def warm(peer: str, file: Path, clip: str, steps: int, more: str = "") -> None:
    theirs = Command(["node", HERE / "warm.mjs", peer, file, clip, str(steps)], times_itself=True)
    case = played(file, clip, steps, more)
    beside(f"{peer}, {steps} steps", ours(peer, f"{case}\n{PROBES}"), theirs)


def lint() -> None:
    probes = "[finite, rotation_flips, loop_seam, foot_slip: {velocity: auto}]"
    case = f"rig: {KNIGHT}\nmatrix: {{clip: all}}\nschedule: {{clip: $clip}}\nexpect: {probes}"
    beside("76 clips, animsmith", ours("lint", case, may_fail=True), Command([ANIMSMITH, "lint", KNIGHT], (0, 1)))


def rescale() -> None:
    def binary_chunk(name: str) -> bytes:
        glb = Path(name).read_bytes()
        return glb[20 + int.from_bytes(glb[12:16], "little") :]

    job: list[str | Path] = ["--factor", "0.01", KNIGHT]
    own = Command([RELEASE / "rigprobe", "rescale", "-o", "ours.glb", "--format", "json", *job])
    theirs = Command([ANIMSMITH, "scale", "whole-document", "-o", "theirs.glb", "--evidence", "evidence.json", *job])
    beside("convert and prove, animsmith", own, theirs)
    print(
        "  the binary chunks are", "the same" if binary_chunk("ours.glb") == binary_chunk("theirs.glb") else "DIFFERENT"
    )


def walker(vertices: int) -> Command:
    file = Path(f"walker{vertices}.glb").resolve()
    script: list[str | Path] = [os.environ["RIGPROBE_PYTHON"], HERE / "walker.py"]
    subprocess.run([*script, "write", file, str(vertices)], check=True, capture_output=True)
    probes = "[foot_slip: {bones: 'foot*', ground: 0.1m, max: 1m}, lowest_point]"
    return ours(file.stem, f"rig: {file}\nschedule: {{fps: 24, steps: 999}}\nexpect: {probes}")


def blender() -> None:
    own = walker(5000)
    for way in ("apart", "together"):
        theirs = Command([os.environ["RIGPROBE_PYTHON"], HERE / "walker.py", way], times_itself=True)
        beside(f"Blender, measures {way}", own, theirs)


def skinning() -> None:
    case = f"rig: {KNIGHT}\nmatrix: {{clip: all}}\nschedule: {{clip: $clip, fps: 60}}\nexpect: [lowest_point]"
    theirs = Command(["node", HERE / "skinning.mjs", KNIGHT, "60"], times_itself=True)
    beside("lowest point, three.js", ours("skinning", case, may_fail=True), theirs)


def tiny() -> None:
    theirs = Command([RELEASE / "examples/bare", "--test-threads", "1"])
    beside("100,000 tests, libtest-mimic", ours("tiny", TINY, 1000), theirs)


def growth() -> None:
    def chain(bones: int) -> str:
        arms = ", ".join(f"arm{arm}_: {{chain: 100, step: [1cm, 0, 0]}}" for arm in range(bones // 100))
        return f"rig: {{bones: {{{arms}}}}}\nschedule: {{steps: 1000}}\n{KEEPS_POSES}"

    frames = [
        ours(f"frames{steps}", f"{played(KNIGHT, 'Walking_A', steps)}\n{KEEPS_POSES}") for steps in (20_000, 200_000)
    ]
    beside("ten times the frames", *frames)
    beside("ten times the bones", *(ours(f"bones{bones}", chain(bones)) for bones in (1000, 10_000)))
    beside("ten times the vertices", walker(5000), walker(50_000))
    beside("ten times the tests", ours("tests100", TINY, 100), ours("tiny", TINY, 1000))


def written(kind: str, size: int, extension: str) -> Path:
    """Another process writes it, because a child's peak memory starts at its parent's."""
    file = Path(f"{kind}{size}.{extension}").resolve()
    subprocess.run([sys.executable, HERE / "inputs.py", kind, file, str(size)], check=True)
    return file


def captures() -> None:
    def alone(work: str, command: Command) -> None:
        [cost] = costs(command)
        print(f"{work:28} {cost.seconds:7.3f} s {cost.mebibytes:5.0f} MiB")

    short, long = written("capture", 10, "bvh"), written("capture", 100, "bvh")
    alone("10 minutes, inspect", Command([RELEASE / "rigprobe", "inspect", short], (0, 1)))
    staff = "parts: {staff: {chain: [LeftArm, LeftForeArm], material: none, radius: 2cm}}"
    for name, keys in {
        "hold_drift": "max: 9m",
        "overshoot": "keys: [0s, 599s], max: 9m",
        "no_interpenetration": "part: staff, against: ground",
    }.items():
        case = f"rig: {{file: {short}, units: cm, {staff}}}\nengine: keyframes\nexpect: [{name}: {{{keys}}}]"
        alone(f"  {name}", ours(name, case))
    case = f"rig: {{file: {long}, units: cm}}\nexpect: [finite, foot_slip: {{max: 9m}}]"
    alone("100 minutes, foot_slip", ours("long", case))


def large_rigs() -> None:
    def init(bones: int) -> Command:
        script = 'rm -rf started && mkdir started && cd started && "$0" init "$1"'
        return Command(["sh", "-c", script, RELEASE / "rigprobe", written("thicket", bones, "glb")], (0, 1))

    beside("init, ten times the bones", init(1000), init(10_000))
    barrels = [written("barrel", vertices, "glb") for vertices in (100_000, 1_000_000)]
    for probe in ("balance", "squash_volume"):
        cases = (ours(f"{probe}_{file.stem}", f"rig: {file}\nexpect: [{probe}]") for file in barrels)
        beside(f"{probe}, ten times", *cases)


def rerun() -> None:
    case = f"{TINY}\nexpect: [snapshot: {{exact: true}}]"
    alone, among = ours("alone", case), ours("among", case, 1000)
    for each in (alone, among):
        subprocess.run([*each.words, "--update"], check=True, capture_output=True)
    among.words[-1] = "among/cases/case500.yaml"
    beside("one case: alone, among 1,000", alone, among)


def cores() -> None:
    probes = "[finite, bone_length: {max: 9}]"
    case = f"rig: {KNIGHT}\nmatrix: {{clip: all}}\nschedule: {{clip: $clip, fps: 480}}\nexpect: {probes}"
    commands = [ours("cores", case, 20, jobs) for jobs in (1, 2)]
    # Two processes share nothing, so they show what the machine allows.
    side_by_side = Command(["sh", "-c", '"$@" & "$@" && wait $!', "sh", *commands[0].words])
    one, two, twice = costs(*commands, side_by_side)
    results = {subprocess.run([*each.words, "--format", "json"], capture_output=True).stdout for each in commands}
    sameness = "identical" if len(results) == 1 else "DIFFERENT"
    print(f"two cores: {one.elapsed:.2f} s, then {two.elapsed:.2f} s: {one.elapsed / two.elapsed:.2f}x, {sameness}")
    print(f"  two separate processes: {2 * one.elapsed / twice.elapsed:.2f}x")


PARTS: dict[str, Callable[[], None]] = {
    "spine": lambda: warm("spine", CIRCUS, "swing", 40_000),
    "three": lambda: warm("three", KNIGHT, "Walking_A", 60_000),
    "springs": lambda: warm("springs", GODETTE, "none", 40_000, "drive: {root.at.x: 0.2m * sin(3rad * t / 1s)}"),
    **{
        part.__name__: part
        for part in (lint, rescale, blender, skinning, tiny, growth, captures, large_rigs, rerun, cores)
    },
}

if __name__ == "__main__":
    print(f"{'':28} {'rigprobe, or the first':19} | the peer, or the second")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in sys.argv[1:] or PARTS:
            PARTS[name]()
