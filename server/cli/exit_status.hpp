#pragma once

namespace fray::cli::exit_status {

inline constexpr int success = 0;
inline constexpr int check_failed = 1;
inline constexpr int job_failed = 2;
// As a shell reports Ctrl-C.
inline constexpr int interrupted = 130;

}  // namespace fray::cli::exit_status
