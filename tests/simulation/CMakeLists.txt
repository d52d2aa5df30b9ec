fray_program(simulate-servers fray::host fray::client fray::kit spdlog::spdlog PkgConfig::sodium CLI11::CLI11)
fray_compile_as_one(simulate-servers)
# In small parts, so that each stays far inside the tests' time limit on a slow or busy machine.
foreach(first RANGE 1 300 25)
  add_test(NAME Simulation.From${first} COMMAND simulate-servers --first ${first} --seeds 25)
endforeach()
