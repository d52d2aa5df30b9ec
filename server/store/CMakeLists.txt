fray_library(store PUBLIC fray::support PRIVATE fray::unicode SQLite::SQLite3 PkgConfig::pq Threads::Threads)
