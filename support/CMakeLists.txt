fray_library(support PUBLIC fmt::fmt nlohmann_json::nlohmann_json)
