// How the program takes signals. The library leaves that to its user.
#pragma once

namespace id3::cli {

// To be called first, on the main thread, which is the one that saves files.
void set_up_signals();

}  // namespace id3::cli
