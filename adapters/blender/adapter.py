"""A rigprobe adapter for Blender. It plays .blend files, with their IK and constraints, and glTF files.

Run it with a Python that has the `bpy` module. Without that module it starts the `blender` on PATH instead.
"""

import json
import math
import os
import sys
import traceback
from typing import Any

try:
    import bpy
except ImportError:
    os.execvp("blender", ["blender", "--background", "--factory-startup", "--python", __file__])

from mathutils import Matrix

Json = dict[str, Any]
Y_UP = Matrix(((1, 0, 0, 0), (0, 0, 1, 0), (0, -1, 0, 0), (0, 0, 0, 1)))
TIMELINE = "Scene"


def rate() -> float:
    render = bpy.context.scene.render
    return float(render.fps / render.fps_base)


def rest(request_bones: list[Json]) -> None:
    """Undoes the first clip, which the importer has already applied."""
    for each in bpy.data.objects:
        for bone in each.pose.bones if each.pose else []:
            bone.matrix_basis = Matrix()
    for bone in request_bones:
        each = bpy.data.objects.get(bone["name"])
        if each and each.animation_data and not each.parent_bone:
            (x, y, z), (i, j, k, w), (wide, tall, deep) = bone["at"], bone["turn"], bone["scale"]
            each.location, each.rotation_quaternion, each.scale = (x, -z, y), (w, i, -k, j), (wide, deep, tall)


def open_rig(path: str, clip: str | None) -> float:
    """Loads the file anew, so that no run sees another's state, and returns the frame at which `clip` starts."""
    if path.lower().endswith(".blend"):
        bpy.ops.wm.open_mainfile(filepath=path, use_scripts=False)
        return float(bpy.context.scene.frame_start)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    # Older versions make no bone shapes, and have no slots.
    has_shapes = "disable_bone_shape" in bpy.ops.import_scene.gltf.get_rna_type().properties
    shapes = {"disable_bone_shape": True} if has_shapes else {}
    bpy.ops.import_scene.gltf(filepath=path, bone_heuristic="BLENDER", guess_original_bind_pose=False, **shapes)
    # The importer leaves each clip on a muted track, and the first one active as well.
    for owner in (each for each in bpy.data.objects if each.animation_data):
        tracks = [track for track in owner.animation_data.nla_tracks if track.name == clip]
        owner.animation_data.action = tracks[0].strips[0].action if tracks else None
        if tracks and hasattr(owner.animation_data, "action_slot"):
            owner.animation_data.action_slot = tracks[0].strips[0].action_slot
    if clip is not None and not any(each.animation_data and each.animation_data.action for each in bpy.data.objects):
        raise ValueError(f"Blender imported no action called {clip}; give each clip a name of its own")
    return 0.0


def bones() -> dict[str, tuple[str | None, Any, Any]]:
    """Each object and pose bone by name, with its parent's name. A bone hides an object of the same name."""
    found: dict[str, tuple[str | None, Any, Any]] = {}
    for each in bpy.context.scene.objects:
        found[each.name] = (each.parent_bone or (each.parent.name if each.parent else None), each, None)
    for each in (each for each in bpy.context.scene.objects if each.pose):
        found.update({bone.name: ((bone.parent or each).name, each, bone) for bone in each.pose.bones})
    return found


def rows(root: list[float] | None, owner: Any, bone: Any) -> list[float | str]:
    # An object's own axes are turned to Y up with the world. A bone's run along the bone in both.
    world = Y_UP @ owner.matrix_world @ (bone.matrix if bone else Y_UP.inverted())
    if root:
        world = Matrix((root[0:4], root[4:8], root[8:12], (0, 0, 0, 1))) @ world
    return [number if math.isfinite(number) else json.dumps(number) for row in world[:3] for number in row]


def run(request: Json) -> None:
    clips = {clip["name"] for step in request["steps"] for clip in step["clips"]}
    if len(clips) > 1:
        raise ValueError("this adapter plays one clip in a run")
    start = open_rig(request["rig"], clips.pop() if clips else None)
    if not request["rig"].lower().endswith(".blend"):
        rest(request["bones"])
    found = bones()
    names = [bone["name"] for bone in request["bones"] if bone["name"] in found] or list(found)
    parents = [
        names.index(parent) if (parent := found[name][0]) in names and parent != name else None for name in names
    ]
    send({"trace": 1, "space": "3d", "bones": names, "parents": parents, "precision": "f32"})
    for step in request["steps"]:
        frame = start + (step["clips"][0]["time"] * rate() if step["clips"] else 0)
        bpy.context.scene.frame_set(math.floor(frame), subframe=frame % 1)
        if step["sample"]:
            send({"t": step["time"], "world": [rows(step["root"], *found[name][1:]) for name in names]})
    send({"end": True})


def list_clips(path: str) -> None:
    open_rig(path, None)
    scene = bpy.context.scene
    send({"clips": [{"name": TIMELINE, "length": (scene.frame_end - scene.frame_start) / rate(), "rate": rate()}]})


def send(message: Json) -> None:
    print("@rigprobe", json.dumps(message), flush=True)


send({"protocol": 1, "supports": ["clips", "root", "no_physics"]})
for line in sys.stdin.buffer:
    try:
        message = json.loads(line)
        if "list_clips" in message:
            list_clips(message["list_clips"])
        else:
            run(message)
    except Exception:
        send({"error": traceback.format_exc()})
