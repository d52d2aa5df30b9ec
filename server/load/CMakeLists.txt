fray_library(load PUBLIC fray::protocol PRIVATE fray::net fray_asio PkgConfig::xxhash)
fray_compile_as_one(fray_load)
