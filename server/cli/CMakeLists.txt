fray_program(fray fray::backend fray::client CLI11::CLI11 spdlog::spdlog)
