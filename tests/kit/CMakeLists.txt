fray_library(kit PUBLIC fray::content fray::support nlohmann_json::nlohmann_json)
fray_compile_as_one(fray_kit)
target_compile_definitions(fray_kit PRIVATE
  FRAY_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" FRAY_PROGRAM_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
