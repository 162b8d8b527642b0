/* Sums and differences of Words. */

DEVICE Words add_words(Words a, Words b) {
  Words c;
  asm("add.cc.u32 %0, %5, %10; addc.cc.u32 %1, %6, %11; addc.cc.u32 %2, %7, %12;"
      "addc.cc.u32 %3, %8, %13; addc.u32 %4, %9, %14;"
      : "=r"(c.word[0]), "=r"(c.word[1]), "=r"(c.word[2]), "=r"(c.word[3]), "=r"(c.word[4])
      : "r"(a.word[0]), "r"(a.word[1]), "r"(a.word[2]), "r"(a.word[3]), "r"(a.word[4]),
        "r"(b.word[0]), "r"(b.word[1]), "r"(b.word[2]), "r"(b.word[3]), "r"(b.word[4]));
  return c;
}

DEVICE Words subtract_words(Words a, Words b) {
  Words c;
  asm("sub.cc.u32 %0, %5, %10; subc.cc.u32 %1, %6, %11; subc.cc.u32 %2, %7, %12;"
      "subc.cc.u32 %3, %8, %13; subc.u32 %4, %9, %14;"
      : "=r"(c.word[0]), "=r"(c.word[1]), "=r"(c.word[2]), "=r"(c.word[3]), "=r"(c.word[4])
      : "r"(a.word[0]), "r"(a.word[1]), "r"(a.word[2]), "r"(a.word[3]), "r"(a.word[4]),
        "r"(b.word[0]), "r"(b.word[1]), "r"(b.word[2]), "r"(b.word[3]), "r"(b.word[4]));
  return c;
}

/* a b + c, in three words. Written so, the multiply adds and gives its carry in one instruction. */
DEVICE Words multiply_add_words(u32 a, u32 b, Words c) {
  Words sum = {{0}};
  asm("mad.lo.cc.u32 %0, %3, %4, %5; madc.hi.cc.u32 %1, %3, %4, %6; addc.u32 %2, %7, 0;"
      : "=r"(sum.word[0]), "=r"(sum.word[1]), "=r"(sum.word[2])
      : "r"(a), "r"(b), "r"(c.word[0]), "r"(c.word[1]), "r"(c.word[2]));
  return sum;
}
