fray_library(engine PRIVATE Boost::headers PkgConfig::sodium PkgConfig::xxhash)
fray_compile_as_one(fray_engine)
# A turn is dozens of small steps that mostly find nothing to do, so the calls cost more than the work.
target_compile_options(fray_engine PRIVATE $<$<CONFIG:Release>:-O3>)
# In so large a file, GCC would use up its allowance for inlining before it came to the smallest functions.
target_compile_options(fray_engine PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:--param=inline-unit-growth=150>)
# GCC would take the level of optimisation from the precompiled headers.
if(FRAY_UNITY)
  set_target_properties(fray_engine PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
