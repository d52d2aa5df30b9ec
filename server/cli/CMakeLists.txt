fray_program(fray fray::backend fray::client fray::load fray::page fray::simulate CLI11::CLI11 spdlog::spdlog)
fray_compile_as_one(fray)
