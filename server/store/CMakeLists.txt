fray_library(store PUBLIC fray::support PRIVATE fray::unicode SQLite::SQLite3 PkgConfig::pq Threads::Threads)
fray_compile_as_one(fray_store)
