@ Empty: the EABI's arrays of constructors need no end mark. Builds that list GCC's start files
@ themselves ask for this one by name.
