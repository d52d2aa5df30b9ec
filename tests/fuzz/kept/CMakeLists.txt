fray_program(fuzz_tests fray::fuzz fray::kit GTest::gtest_main)
gtest_discover_tests(fuzz_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
