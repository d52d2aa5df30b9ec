fray_library(replay PUBLIC fray::content fray::view PRIVATE PkgConfig::xxhash)
