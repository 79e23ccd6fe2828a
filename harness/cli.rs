//! The product as users meet it: the real binary, or a real crate, in a scratch folder.

#![allow(clippy::unwrap_used, reason = "test code")]

mod support;

#[path = "cli"]
mod tests {
    mod authoring;
    mod blender;
    mod body;
    mod changes;
    mod children;
    mod commands;
    mod dependencies;
    mod downstream;
    mod encodings;
    mod evidence;
    mod expansion;
    mod explain;
    mod export;
    mod false_passes;
    #[cfg(feature = "fbx")]
    mod fbx_takes;
    mod formats;
    mod frozen;
    mod gltf;
    mod gltf_clips;
    mod gltf_dialects;
    mod init;
    mod insta_settings;
    mod interruptions;
    mod known;
    mod layers;
    mod limits;
    mod manual;
    mod mutate;
    mod own_files;
    mod pictures;
    mod readers;
    mod reading;
    mod recorded;
    mod report;
    mod rescale;
    mod rescale_corpus;
    mod saved;
    mod schema;
    mod shards;
    mod skinned_node;
    mod slips;
    mod snapshots;
    mod spine;
    mod streaming;
    mod timing;
    mod vrm;
    mod watch;
}
