fray_library(net PUBLIC fray::host PRIVATE fray_asio spdlog::spdlog PkgConfig::prometheus PkgConfig::xxhash)
fray_compile_as_one(fray_net)
