fray_library(replay PUBLIC fray::content fray::view PRIVATE PkgConfig::xxhash)
fray_compile_as_one(fray_replay)
