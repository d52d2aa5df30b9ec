fray_library(simulate PUBLIC fray::replay PRIVATE Threads::Threads)
