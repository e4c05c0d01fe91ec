/* What Qt and the wheels import from Windows, and Wine 8 lacks. For testing only, never a bundle. */
#include <windows.h>
#include <ntsecapi.h>

#define NOTHING(name) __declspec(dllexport) void *name(void) { return 0; }

#ifdef bcryptprimitives
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return RtlGenRandom(bytes, count);
}
#endif

#ifdef mscms /* no screen has a colour profile */
NOTHING(CloseColorProfile) NOTHING(GetColorProfileFromHandle)
NOTHING(OpenColorProfileW) NOTHING(WcsCreateIccProfile)
#endif

#ifdef icuuc /* Qt finds no encodings beyond its own; the app decodes text in Python */
NOTHING(UCNV_FROM_U_CALLBACK_SUBSTITUTE) NOTHING(UCNV_TO_U_CALLBACK_SUBSTITUTE)
NOTHING(ucnv_cbFromUWriteUChars) NOTHING(ucnv_cbToUWriteUChars) NOTHING(ucnv_close)
NOTHING(ucnv_countAvailable) NOTHING(ucnv_fromUCountPending) NOTHING(ucnv_fromUnicode)
NOTHING(ucnv_getAvailableName) NOTHING(ucnv_getFromUCallBack) NOTHING(ucnv_getMaxCharSize)
NOTHING(ucnv_getName) NOTHING(ucnv_getStandardName) NOTHING(ucnv_getToUCallBack)
NOTHING(ucnv_open) NOTHING(ucnv_reset) NOTHING(ucnv_setFromUCallBack)
NOTHING(ucnv_setToUCallBack) NOTHING(ucnv_toUCountPending) NOTHING(ucnv_toUnicode)
#endif
