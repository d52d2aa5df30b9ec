fray_library(script PUBLIC fray::engine PRIVATE fray::support PkgConfig::lua)
fray_compile_as_one(fray_script)
