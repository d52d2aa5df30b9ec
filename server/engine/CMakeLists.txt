fray_library(engine PRIVATE PkgConfig::sodium PkgConfig::xxhash)
fray_compile_as_one(fray_engine)
