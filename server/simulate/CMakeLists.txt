fray_library(simulate PUBLIC fray::bots fray::replay PRIVATE Threads::Threads)
