fray_library(content PUBLIC fray::engine
  PRIVATE fray::script fray::support fray::unicode
    libcsv::libcsv PkgConfig::pugixml PkgConfig::sodium PkgConfig::zstd ZLIB::ZLIB)
fray_compile_as_one(fray_content)
