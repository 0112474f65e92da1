// Preprocessing this tells which system headers a target has, and their versions.
#include <limits.h>
#if __has_include(<version>)
#include <version>
#endif
#if __has_include(<linux/version.h>)
#include <linux/version.h>
#endif
#if __has_include(<Availability.h>)
#include <Availability.h>
#endif
