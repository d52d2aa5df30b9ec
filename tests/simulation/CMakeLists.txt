fray_program(simulate-servers fray::host fray::client fray::kit spdlog::spdlog PkgConfig::sodium CLI11::CLI11)
fray_compile_as_one(simulate-servers)
add_test(NAME Simulation.Servers COMMAND simulate-servers --seeds 300)
