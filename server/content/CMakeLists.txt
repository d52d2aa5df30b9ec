fray_library(content PUBLIC fray::engine PRIVATE fray::support PkgConfig::sodium)
