fray_library(client PUBLIC fray::protocol PRIVATE fray::support fray_asio)

# The app's many small files share the same headers.
file(GLOB_RECURSE app_sources ui/*.cpp)
fray_compile_as_one(fray_client)
set_target_properties(fray_client PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${app_sources} PROPERTIES UNITY_GROUP app)
