fray_library(engine PRIVATE PkgConfig::sodium PkgConfig::xxhash)
