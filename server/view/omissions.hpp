#pragma once

namespace fray::view {

// The events that a client has asked not to be sent. They are then not worked out either.
struct Omissions {
  bool legal = false;
  bool order = false;
};

}  // namespace fray::view
