// A maths library as another platform might have it: when this is preloaded, each function that
// IEEE 754 does not pin down answers with the next number towards zero. A whole power is left
// alone: every real library gives it exactly, and the Ogg decoder relies on that.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <math.h>
#include <string.h>

#define PERTURB(type, name, step, parameters, ...)                      \
  type name parameters {                                                \
    type(*original) parameters = dlsym(RTLD_NEXT, #name);               \
    type result = original(__VA_ARGS__);                                \
    int whole = !strncmp(#name, "pow", 3) && result == trunc(result);   \
    return isnormal(result) && !whole ? step(result, 0) : result;       \
  }
#define UNARY(name)                                 \
  PERTURB(double, name, nextafter, (double x), x)   \
  PERTURB(float, name##f, nextafterf, (float x), x)
#define BINARY(name)                                              \
  PERTURB(double, name, nextafter, (double x, double y), x, y)    \
  PERTURB(float, name##f, nextafterf, (float x, float y), x, y)

UNARY(acos) UNARY(acosh) UNARY(asin) UNARY(asinh) UNARY(atan) UNARY(atanh) UNARY(cbrt)
UNARY(cos) UNARY(cosh) UNARY(exp) UNARY(exp2) UNARY(expm1) UNARY(log) UNARY(log10)
UNARY(log1p) UNARY(log2) UNARY(sin) UNARY(sinh) UNARY(tan) UNARY(tanh)
BINARY(atan2) BINARY(hypot) BINARY(pow)

void sincos(double angle, double *sine, double *cosine) {
  *sine = sin(angle);
  *cosine = cos(angle);
}

void sincosf(float angle, float *sine, float *cosine) {
  *sine = sinf(angle);
  *cosine = cosf(angle);
}
