//! The extensions that are known, by their whole names.

pub const DRACO: &str = "KHR_draco_mesh_compression";
pub const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
pub const POINTER: &str = "KHR_animation_pointer";
pub const VISIBILITY: &str = "KHR_node_visibility";
pub const SPRING_LIMIT: &str = "VRMC_springBone_limit";

const READ: &[&str] = &[
    // Only meshes are compressed, so a build without the decoder can still play the animation.
    DRACO,
    POINTER,
    SPRING_LIMIT,
    VISIBILITY,
    // The mesh is read once, on its node, and the instances are left out.
    "EXT_mesh_gpu_instancing",
    "KHR_mesh_quantization",
    "VRM",
    "VRMC_node_constraint",
    "VRMC_springBone",
    "VRMC_springBone_extended_collider",
    "VRMC_vrm",
    "VRMC_vrm_animation",
];

/// Materials, images, lights, sound, picking and metadata, none of which moves a node or a vertex.
const MOTIONLESS: &str = "
    ADOBE_materials_clearcoat_specular ADOBE_materials_clearcoat_tint ADOBE_materials_thin_transparency
    CESIUM_primitive_outline EXT_instance_features EXT_lights_area EXT_lights_ies EXT_lights_image_based
    EXT_materials_bump EXT_mesh_features EXT_mesh_manifold EXT_structural_metadata EXT_texture_astc EXT_texture_avif
    EXT_texture_webp FB_geometry_metadata FB_ngon_encoding GODOT_single_root GOOGLE_texture_basis KHR_audio
    KHR_audio_emitter KHR_lights KHR_lights_punctual KHR_materials_anisotropy KHR_materials_clearcoat
    KHR_materials_common KHR_materials_diffuse_transmission KHR_materials_dispersion KHR_materials_emissive_strength
    KHR_materials_ior KHR_materials_iridescence KHR_materials_pbrSpecularGlossiness KHR_materials_sheen
    KHR_materials_specular KHR_materials_subsurface KHR_materials_translucency KHR_materials_transmission
    KHR_materials_unlit KHR_materials_variants KHR_materials_volume KHR_materials_volume_scatter KHR_node_hoverability
    KHR_node_selectability KHR_technique_webgl KHR_techniques_webgl KHR_texture_basisu KHR_texture_procedurals
    KHR_texture_transform KHR_xmp KHR_xmp_json_ld MOZ_lightmap MPEG_audio_spatial MPEG_texture_video MSFT_audio_emitter
    MSFT_packing_normalRoughnessMetallic MSFT_packing_occlusionRoughnessMetallic MSFT_texture_dds NV_materials_mdl
    OMI_audio_emitter VRMC_materials_hdr_emissiveMultiplier VRMC_materials_mtoon";

/// Whether the extension is read, or cannot move anything.
pub fn is_understood(name: &str) -> bool {
    READ.contains(&name)
        || MESHOPT.contains(&name) && cfg!(feature = "meshopt")
        || MOTIONLESS.split_whitespace().any(|known| known == name)
}
