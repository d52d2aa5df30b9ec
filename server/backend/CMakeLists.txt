fray_library(backend PUBLIC fray::net PRIVATE spdlog::spdlog)
fray_compile_as_one(fray_backend)
