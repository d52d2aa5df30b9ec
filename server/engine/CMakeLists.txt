fray_library(engine PRIVATE Boost::headers PkgConfig::sodium PkgConfig::xxhash)
fray_compile_as_one(fray_engine)
# A turn is dozens of small steps that mostly find nothing to do, so the calls cost more than the work.
target_compile_options(fray_engine PRIVATE $<$<CONFIG:Release>:-O3>)
