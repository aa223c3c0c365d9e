/* The loader refuses a driver that lacks any of these, but the test driver has nothing to put in
 * them. */
#define EMPTY_TABLE(name)                                                                          \
    int name##ProcAddrTable(void);                                                                 \
    __attribute__((visibility("default"))) int name##ProcAddrTable(void)                           \
    {                                                                                              \
        return 0;                                                                                  \
    }

EMPTY_TABLE(zeGetEventPool)
EMPTY_TABLE(zeGetEvent)
EMPTY_TABLE(zeGetFence)
EMPTY_TABLE(zeGetImage)
EMPTY_TABLE(zeGetPhysicalMem)
EMPTY_TABLE(zeGetSampler)
EMPTY_TABLE(zeGetVirtualMem)
EMPTY_TABLE(zesGetDiagnostics)
EMPTY_TABLE(zesGetEngine)
EMPTY_TABLE(zesGetFabricPort)
EMPTY_TABLE(zesGetFan)
EMPTY_TABLE(zesGetFirmware)
EMPTY_TABLE(zesGetFrequency)
EMPTY_TABLE(zesGetLed)
EMPTY_TABLE(zesGetPerformanceFactor)
EMPTY_TABLE(zesGetPower)
EMPTY_TABLE(zesGetPsu)
EMPTY_TABLE(zesGetRas)
EMPTY_TABLE(zesGetScheduler)
EMPTY_TABLE(zesGetStandby)
EMPTY_TABLE(zesGetTemperature)
EMPTY_TABLE(zetGetCommandList)
EMPTY_TABLE(zetGetContext)
EMPTY_TABLE(zetGetDebug)
EMPTY_TABLE(zetGetDevice)
EMPTY_TABLE(zetGetKernel)
EMPTY_TABLE(zetGetMetricGroup)
EMPTY_TABLE(zetGetMetric)
EMPTY_TABLE(zetGetMetricQueryPool)
EMPTY_TABLE(zetGetMetricQuery)
EMPTY_TABLE(zetGetMetricStreamer)
EMPTY_TABLE(zetGetModule)
EMPTY_TABLE(zeGetDeviceExp)
EMPTY_TABLE(zeGetEventExp)
EMPTY_TABLE(zeGetImageExp)
EMPTY_TABLE(zeGetKernelExp)
EMPTY_TABLE(zeGetFabricEdgeExp)
EMPTY_TABLE(zeGetFabricVertexExp)
EMPTY_TABLE(zetGetMetricGroupExp)
EMPTY_TABLE(zetGetTracerExp)
