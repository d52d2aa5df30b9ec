fray_program(fray fray::net CLI11::CLI11 spdlog::spdlog)
