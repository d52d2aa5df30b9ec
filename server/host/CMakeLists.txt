fray_library(host PUBLIC fray::bots fray::replay fray::store PRIVATE fray::unicode spdlog::spdlog PkgConfig::sodium cpp-jwt::cpp-jwt)
fray_compile_as_one(fray_host)
