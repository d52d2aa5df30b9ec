fray_library(fuzz PRIVATE fray::host fray::net fray_asio fray::client fray::kit spdlog::spdlog PkgConfig::xxhash)
fray_compile_as_one(fray_fuzz)
add_subdirectory(driver)
add_subdirectory(kept)
