fray_library(protocol PUBLIC nlohmann_json::nlohmann_json PRIVATE fray::support)
