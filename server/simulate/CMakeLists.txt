fray_library(simulate PUBLIC fray::bots fray::replay PRIVATE Threads::Threads)
fray_compile_as_one(fray_simulate)
