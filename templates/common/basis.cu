/* A tower's variant may compute in a WORKING_BASIS. Its kernel then passes what it reads through
 * gf_enter, and what it writes through gf_leave. Their warp forms are faster, and need all 32
 * threads. In every other variant they do nothing. */

#if !WORKING_BASIS
#define gf_enter(a) (a)
#define gf_leave(a) (a)
#define gf_warp_enter(a) (a)
#define gf_warp_leave(a) (a)
#endif
