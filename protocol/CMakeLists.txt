fray_library(protocol PUBLIC nlohmann_json::nlohmann_json PRIVATE fray::support)
fray_embed_phrases(${PROJECT_BINARY_DIR}/include/protocol)
