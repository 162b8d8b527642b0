/* Constants whose values the compiler cannot see, since the host might change them. ptxas may
 * miscompile a clmad whose operand it can prove to be 1, which one word of a constant can be.
 * Inside a function, only `used` keeps the value from being folded. */

#define OPAQUE_TABLE __attribute__((used)) static __constant__
