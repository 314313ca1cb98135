#include "base/platform.h"

#ifdef _WIN32
#include <io.h>
#include <windows.h>
// shellapi.h needs windows.h first.
#include <shellapi.h>
#else
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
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

Path program_path() {
  std::wstring name(UNICODE_STRING_MAX_CHARS, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), UNICODE_STRING_MAX_CHARS));
  return name;
}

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

Path program_path() {
#ifdef __APPLE__
  std::uint32_t size = 4096;
  std::string name(size, '\0');
  _NSGetExecutablePath(name.data(), &size);
  return std::filesystem::canonical(name.c_str());
#else
  return std::filesystem::canonical("/proc/self/exe");
#endif
}

std::vector<std::string> arguments(int argc, char** argv) { return {argv, argv + argc}; }

#endif

}  // namespace quatmap::platform
