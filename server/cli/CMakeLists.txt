fray_program(fray fray::net fray::client CLI11::CLI11 spdlog::spdlog)
