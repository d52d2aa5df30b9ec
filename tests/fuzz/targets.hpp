#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace fray::fuzz {

using Samples = std::vector<std::string>;

// Something that Fray parses.
struct Target {
  std::string_view name;
  // Whether the input was accepted. An exception is a finding.
  bool (*run)(std::string_view input);
  Samples (*samples)();
};

bool run_requests(std::string_view input);
bool run_port(std::string_view input);
bool run_messages(std::string_view input);
bool run_pack(std::string_view input);
bool run_dice(std::string_view input);
bool run_map(std::string_view input);
bool run_table(std::string_view input);
bool run_recording(std::string_view input);
bool run_checkpoint(std::string_view input);

Samples request_samples();
Samples port_samples();
Samples message_samples();
Samples pack_samples();
Samples dice_samples();
Samples map_samples();
Samples table_samples();
Samples recording_samples();
Samples checkpoint_samples();

inline constexpr std::array targets{
    Target{"requests", run_requests, request_samples},
    Target{"port", run_port, port_samples},
    Target{"messages", run_messages, message_samples},
    Target{"pack", run_pack, pack_samples},
    Target{"dice", run_dice, dice_samples},
    Target{"map", run_map, map_samples},
    Target{"table", run_table, table_samples},
    Target{"recording", run_recording, recording_samples},
    Target{"checkpoint", run_checkpoint, checkpoint_samples},
};

}  // namespace fray::fuzz
