// Serves the dxcompiler.dll of the current folder on standard input and output, so that a Linux
// process can use it through wine. scripts/install-dxc builds it, with no C library and no headers.
//
// A request is a Request, its arguments (each UTF-16, ended by a zero) and its input. One without
// arguments asks for a disassembly, and one with a single argument for validation. A reply is an
// HRESULT, then the output and the log, each after its length. wine.rs is the other end.

typedef unsigned int u32;
typedef unsigned short u16;
typedef unsigned long long usize;
typedef void *Handle;

Handle GetStdHandle(int which);
int SetStdHandle(int which, Handle file);
int ReadFile(Handle file, void *bytes, u32 size, u32 *done, void *overlapped);
int WriteFile(Handle file, const void *bytes, u32 size, u32 *done, void *overlapped);
void *LocalAlloc(u32 flags, usize size);
void *LocalFree(void *memory);
u32 GetFullPathNameW(const u16 *name, u32 size, u16 *path, void *file_part);
Handle LoadLibraryW(const u16 *path);
void *GetProcAddress(Handle library, const char *name);
Handle CreateThread(void *security, usize stack, u32 (*run)(void *), void *data, u32 flags, u32 *id);
int CloseHandle(Handle handle);
void *SetUnhandledExceptionFilter(int (*filter)(void *));
Handle GetCurrentProcess(void);
int TerminateProcess(Handle process, u32 status);

enum { STANDARD_INPUT = -10, STANDARD_OUTPUT = -11, STANDARD_ERROR = -12 };
enum { INPUT_CLOSED, NO_COMPILER, BAD_REQUEST, CRASHED };
enum { MOST_ARGUMENTS = 64, LONGEST_PATH = 32768, UTF8 = 65001, SIGN_IN_PLACE = 1 };

typedef struct { u32 a; u16 b, c; unsigned char d[8]; } Guid;
typedef struct { const void *bytes; usize size; u32 encoding; } Buffer;

// A COM object starts with its table of methods, whose first three are IUnknown's.
#define INTERFACE(Name, methods) \
    typedef const struct Name##Table *Name; \
    struct Name##Table { void *query, *retain; u32 (*release)(Name *); methods }

INTERFACE(Blob, const void *(*bytes)(Blob *); usize (*size)(Blob *););
INTERFACE(Result,
    int (*status)(Result *, int *);
    int (*output)(Result *, Blob **);
    int (*log)(Result *, Blob **););
INTERFACE(Compiler,
    int (*compile)(Compiler *, const Buffer *, const u16 **, u32, void *, const Guid *, Result **);
    int (*disassemble)(Compiler *, const Buffer *, const Guid *, Result **););
INTERFACE(Utils, void *blob_from_blob; int (*pinned_blob)(Utils *, const void *, u32, u32, Blob **););
INTERFACE(Validator, int (*validate)(Validator *, Blob *, u32, Result **););

static const Guid DXC_COMPILER = {0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
static const Guid I_DXC_COMPILER3 = {0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
static const Guid I_DXC_RESULT = {0x58346cda, 0xdde7, 0x4497, {0x94, 0x61, 0x6f, 0x87, 0xaf, 0x5e, 0x06, 0x59}};
static const Guid DXC_UTILS = {0x6245d6af, 0x66e0, 0x48fd, {0x80, 0xb4, 0x4d, 0x27, 0x17, 0x96, 0x74, 0x8c}};
static const Guid I_DXC_UTILS = {0x4605c4cb, 0x2019, 0x492a, {0xad, 0xa4, 0x65, 0xf2, 0x0b, 0xb7, 0xd6, 0x7f}};
static const Guid DXC_VALIDATOR = {0x8ca3e215, 0xf728, 0x4cf3, {0x8c, 0xdd, 0x88, 0xaf, 0x91, 0x75, 0x87, 0xa1}};
static const Guid I_DXC_VALIDATOR = {0xa6e82bd2, 0x1fd7, 0x4826, {0x98, 0x11, 0x28, 0x57, 0xe7, 0x97, 0xf4, 0x9a}};

typedef struct { u32 arguments, argument_bytes, input_bytes; } Request;

static Handle requests, replies;
static Compiler *compiler;
static Utils *utils;
static Validator *validator;

static void end(u32 status) { TerminateProcess(GetCurrentProcess(), status); }

static int on_crash(void *exception) {
    (void)exception;
    end(CRASHED);
    return 0;
}

static void receive(void *bytes, u32 size) {
    for (u32 at = 0, done = 0; at < size; at += done)
        if (!ReadFile(requests, (char *)bytes + at, size - at, &done, 0) || !done) end(INPUT_CLOSED);
}

static void send(const void *bytes, u32 size) {
    for (u32 at = 0, done = 0; at < size; at += done)
        if (!WriteFile(replies, (const char *)bytes + at, size - at, &done, 0)) end(INPUT_CLOSED);
}

static void send_and_release(Blob *blob) {
    u32 size = blob ? (u32)(*blob)->size(blob) : 0;
    send(&size, sizeof size);
    if (!blob) return;
    send((*blob)->bytes(blob), size);
    (*blob)->release(blob);
}

static u32 answer(void *data) {
    Request *request = data;
    const u16 *arguments[MOST_ARGUMENTS], *next = (const u16 *)(request + 1);
    for (u32 i = 0; i < request->arguments; i++) {
        arguments[i] = next;
        while (*next++) {}
    }
    Buffer input = {next, request->input_bytes, request->arguments ? UTF8 : 0};
    Result *result = 0;
    Blob *output = 0, *log = 0;
    int status;
    if (request->arguments == 0) {
        status = (*compiler)->disassemble(compiler, &input, &I_DXC_RESULT, &result);
    } else if (request->arguments == 1) {
        status = (*utils)->pinned_blob(utils, next, request->input_bytes, 0, &output);
        if (output) status = (*validator)->validate(validator, output, SIGN_IN_PLACE, &result);
    } else {
        status = (*compiler)->compile(compiler, &input, arguments, request->arguments, 0, &I_DXC_RESULT, &result);
    }
    if (result) {
        (*result)->status(result, &status);
        if (!output) (*result)->output(result, &output);
        (*result)->log(result, &log);
        (*result)->release(result);
    }
    send(&status, sizeof status);
    send_and_release(output);
    send_and_release(log);
    LocalFree(request);
    return 0;
}

// By its full path: any other would be looked for beside this program first.
static Handle load(const u16 *name) {
    static u16 path[LONGEST_PATH];
    return GetFullPathNameW(name, LONGEST_PATH, path, 0) ? LoadLibraryW(path) : 0;
}

void start(void) {
    SetUnhandledExceptionFilter(on_crash);
    requests = GetStdHandle(STANDARD_INPUT);
    replies = GetStdHandle(STANDARD_OUTPUT);
    // Whatever DXC prints must not land among the replies.
    SetStdHandle(STANDARD_OUTPUT, GetStdHandle(STANDARD_ERROR));

    load(u"dxil.dll");
    int (*create)(const Guid *, const Guid *, void *) =
        GetProcAddress(load(u"dxcompiler.dll"), "DxcCreateInstance");
    if (!create || create(&DXC_COMPILER, &I_DXC_COMPILER3, &compiler) < 0 ||
        create(&DXC_UTILS, &I_DXC_UTILS, &utils) < 0 ||
        create(&DXC_VALIDATOR, &I_DXC_VALIDATOR, &validator) < 0) end(NO_COMPILER);

    // Another thread compiles, so that this one sees the input close even while DXC hangs.
    for (;;) {
        Request header;
        receive(&header, sizeof header);
        u32 size = header.argument_bytes + header.input_bytes;
        Request *request = LocalAlloc(0, sizeof header + size);
        if (!request || header.arguments > MOST_ARGUMENTS) end(BAD_REQUEST);
        *request = header;
        receive(request + 1, size);
        Handle thread = CreateThread(0, 0, answer, request, 0, 0);
        if (!thread) end(CRASHED);
        CloseHandle(thread);
    }
}
