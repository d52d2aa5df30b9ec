// `fray replay verify` without the server, so that it is quick to build with other compilers and for other processors.
#include <cstdio>
#include <fstream>
#include <span>

#include "fray/replay/verify.hpp"

int main(int argc, char** argv) {
  const std::span<char*> files(argv + 1, argv + argc);
  long long steps = 0;
  for (const char* file : files) {
    std::ifstream in(file, std::ios::binary);
    const fray::replay::Report report = fray::replay::verify(in);
    if (report.result != fray::replay::Report::Result::passed) {
      std::printf("%s: %s\n", file, report.reason.c_str());
      return report.result == fray::replay::Report::Result::diverged ? 1 : 2;
    }
    steps += report.steps;
  }
  std::printf("%zu recordings and %lld steps agree\n", files.size(), steps);
  return files.empty() ? 2 : 0;
}
