#include "base/platform.h"

#ifdef _WIN32
#include <io.h>
#include <windows.h>
// shellapi.h needs windows.h first.
#include <shellapi.h>

#include "base/files.h"
#else
#include <unistd.h>
#endif

namespace quatmap::platform {

#ifdef _WIN32

bool is_terminal(std::FILE* stream) {
  const auto console = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) && SetConsoleOutputCP(CP_UTF8) &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

long process_id() { return static_cast<long>(GetCurrentProcessId()); }

std::vector<std::string> arguments(int argc, char** /*argv*/) {
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &argc);
  std::vector<std::string> words;
  for (int i = 0; i < argc; ++i) words.push_back(to_utf8(wide[i]));
  LocalFree(wide);
  return words;
}

#else

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

long process_id() { return getpid(); }

std::vector<std::string> arguments(int argc, char** argv) { return {argv, argv + argc}; }

#endif

}  // namespace quatmap::platform
