fray_library(store PRIVATE fray::support SQLite::SQLite3 PkgConfig::pq Threads::Threads)
