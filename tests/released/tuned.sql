-- What the first release wrote for `gftune tune mul fold ntt merkle polyval --device host`, without
-- its compiled code. Never edit this file.
PRAGMA application_id = 1195791445;
PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE subjects (
  id INTEGER PRIMARY KEY,
  model TEXT NOT NULL,
  capability INTEGER NOT NULL, -- 90 for sm_90; 0 for `host`
  sm_count INTEGER NOT NULL,
  operation TEXT NOT NULL,
  problem TEXT NOT NULL,
  UNIQUE (model, capability, sm_count, operation, problem)
);
INSERT INTO subjects VALUES(1,'host: any processor',0,3,'mul','field=gf128');
INSERT INTO subjects VALUES(2,'host: any processor',0,3,'fold','field=gf128,bind=top');
INSERT INTO subjects VALUES(3,'host: any processor',0,3,'ntt','field=gf128,direction=forward');
INSERT INTO subjects VALUES(4,'host: any processor',0,3,'merkle','suite=flock-sha256');
INSERT INTO subjects VALUES(5,'host: any processor',0,3,'merkle','suite=flock-blake3');
INSERT INTO subjects VALUES(6,'host: any processor',0,3,'polyval','');
CREATE TABLE results (
  subject INTEGER NOT NULL REFERENCES subjects (id),
  variant TEXT NOT NULL,
  shape TEXT NOT NULL,
  source TEXT NOT NULL,   -- the hash of the generated source
  compiler TEXT NOT NULL, -- its exact build
  recipe TEXT NOT NULL,   -- the hash of the generator and template that last gave this source
  outcome TEXT NOT NULL,  -- ok, unbuilt, wrong, fault or hang; any other word is a failure too
  detail TEXT NOT NULL,
  seconds REAL NOT NULL,  -- the median
  spread REAL NOT NULL,   -- the interquartile range over the median
  samples INTEGER NOT NULL,
  registers INTEGER NOT NULL,
  spill_bytes INTEGER NOT NULL,
  sm_mhz INTEGER NOT NULL,
  memory_mhz INTEGER NOT NULL,
  throttle_reasons INTEGER NOT NULL, -- NVML's bits
  measured_at INTEGER NOT NULL,
  pinned INTEGER NOT NULL,           -- 1 if only searches confined by pins have saved it
  final_at INTEGER NOT NULL,         -- the latest final that it reached, or 0
  open_final_at INTEGER NOT NULL,    -- likewise, among the finals of searches without pins
  saved_at INTEGER NOT NULL,         -- of two rows for one variant, the later speaks for it
  PRIMARY KEY (subject, variant, shape, source, compiler)
);
INSERT INTO results VALUES(1,'clmul=clmad,karatsuba=0,reduce=barrett,block=512,items=1,waves=all','size=8192','097d9bf1fff03a4a7e7a83a96ef10ecfba2a198537621ab7a150598544cdbc1b','cc (Debian 12.2.0-14+deb12u1) 12.2.0','5bc4664869fa8dabd9824a7fef9715ca51e765b86a1b523355ae6e9144dd4a8f','ok','',0.00043769000001248059561,0.027846192573609471199,7,0,0,0,0,0,1798509798046807,0,0,0,1798509798047198);
INSERT INTO results VALUES(1,'clmul=clmad,karatsuba=1,reduce=shift,block=512,items=2,waves=all','size=8192','e21d367c7136767fd835b7c431b51735aefb542a441ce111c27bec933579b137','cc (Debian 12.2.0-14+deb12u1) 12.2.0','5bc4664869fa8dabd9824a7fef9715ca51e765b86a1b523355ae6e9144dd4a8f','ok','',0.00031435999994755547959,0.028968380167275174785,7,0,0,0,0,0,1798509798062516,0,0,0,1798509798082872);
INSERT INTO results VALUES(1,'clmul=clmad,karatsuba=1,reduce=shift,block=128,items=2,waves=all','size=8192','7728231fb2df98587ab154a56aebbcb9f102f3b106bc6226f32d6e583134b1cd','cc (Debian 12.2.0-14+deb12u1) 12.2.0','5bc4664869fa8dabd9824a7fef9715ca51e765b86a1b523355ae6e9144dd4a8f','ok','',0.00031638300004033226286,0.011590382321131470141,7,0,0,0,0,0,1798509798602353,0,0,0,1798509798622847);
INSERT INTO results VALUES(1,'clmul=clmad,karatsuba=1,reduce=shift,block=256,items=2,waves=all','size=8192','c8871465264de85d2cccf6c592fb091eda51de5476b49f701675943d91983bd8','cc (Debian 12.2.0-14+deb12u1) 12.2.0','5bc4664869fa8dabd9824a7fef9715ca51e765b86a1b523355ae6e9144dd4a8f','ok','',0.00031302599995797208976,0.037464938867888944451,7,0,0,0,0,0,1798509798766376,0,0,0,1798509798766842);
INSERT INTO results VALUES(1,'clmul=clmad,karatsuba=1,reduce=shift,block=256,items=2,waves=2','size=8192','c8871465264de85d2cccf6c592fb091eda51de5476b49f701675943d91983bd8','cc (Debian 12.2.0-14+deb12u1) 12.2.0','5bc4664869fa8dabd9824a7fef9715ca51e765b86a1b523355ae6e9144dd4a8f','ok','',0.00021361299999966831819,0.018538197784970594783,2,0,0,0,0,0,1798509798786830,0,0,0,1798509798795292);
INSERT INTO results VALUES(1,'clmul=clmad,karatsuba=1,reduce=shift,block=256,items=2,waves=1','size=8192','c8871465264de85d2cccf6c592fb091eda51de5476b49f701675943d91983bd8','cc (Debian 12.2.0-14+deb12u1) 12.2.0','5bc4664869fa8dabd9824a7fef9715ca51e765b86a1b523355ae6e9144dd4a8f','ok','',0.00019892249997610633727,0.19722630688432921108,44,0,0,0,0,0,1798509801894935,0,1798509801894935,1798509801894935,1798509801899709);
INSERT INTO results VALUES(1,'clmul=clmad,karatsuba=1,reduce=shift,block=512,items=2,waves=1','size=8192','e21d367c7136767fd835b7c431b51735aefb542a441ce111c27bec933579b137','cc (Debian 12.2.0-14+deb12u1) 12.2.0','5bc4664869fa8dabd9824a7fef9715ca51e765b86a1b523355ae6e9144dd4a8f','ok','',0.00020847600001161481486,0.023944003230596064973,7,0,0,0,0,0,1798509798776815,0,0,0,1798509798795802);
INSERT INTO results VALUES(1,'clmul=clmad,karatsuba=1,reduce=shift,block=1024,items=2,waves=1','size=8192','e2db8ba1cbde3625dfd52c02131ef394159daee8edd89a742258a7d57c037305','cc (Debian 12.2.0-14+deb12u1) 12.2.0','5bc4664869fa8dabd9824a7fef9715ca51e765b86a1b523355ae6e9144dd4a8f','ok','',0.00026991649997398781124,0.0042698389185301275847,2,0,0,0,0,0,1798509799053982,0,0,0,1798509799090192);
INSERT INTO results VALUES(1,'clmul=clmad,karatsuba=1,reduce=shift,block=128,items=2,waves=1','size=8192','7728231fb2df98587ab154a56aebbcb9f102f3b106bc6226f32d6e583134b1cd','cc (Debian 12.2.0-14+deb12u1) 12.2.0','5bc4664869fa8dabd9824a7fef9715ca51e765b86a1b523355ae6e9144dd4a8f','ok','',0.00020519725001122424146,0.015829890418619655539,2,0,0,0,0,0,1798509799057903,0,0,0,1798509799090501);
INSERT INTO results VALUES(1,'clmul=clmad,karatsuba=1,reduce=shift,block=256,items=4,waves=1','size=8192','461a9f2ff45107df1f42d5b6b7066c5846d13af4437bec36c1ae5f388e84a028','cc (Debian 12.2.0-14+deb12u1) 12.2.0','5bc4664869fa8dabd9824a7fef9715ca51e765b86a1b523355ae6e9144dd4a8f','ok','',0.00018880350000927137443,0.41238774703954561573,44,0,0,0,0,0,1798509801894935,0,1798509801894935,1798509801894935,1798509801899419);
INSERT INTO results VALUES(1,'clmul=bitslice,block=128,items=32,waves=all','size=8192','47aa3c42da1cc11e19e2e05af8456c2f491db07fbed3af8a1e88576ed58332c3','cc (Debian 12.2.0-14+deb12u1) 12.2.0','5bc4664869fa8dabd9824a7fef9715ca51e765b86a1b523355ae6e9144dd4a8f','ok','',0.0023686419999648933298,0.076446651700563028608,44,0,0,0,0,0,1798509801894935,0,1798509801894935,1798509801894935,1798509801899861);
INSERT INTO results VALUES(2,'clmul=clmad,karatsuba=0,reduce=barrett,block=256,items=4,waves=32','size=4096,batch=1','15e579f243449ab23864949b39969d847af711e3f9be97bac6acb6165638f1cc','cc (Debian 12.2.0-14+deb12u1) 12.2.0','c14b289121bb7a363644f8668bce32cb65eeab690944d875aeab23b70f22bff8','ok','',0.00029161149996070889756,0.050656438307354265115,28,0,0,0,0,0,1798509802489949,0,1798509802489949,1798509802489949,1798509802494803);
INSERT INTO results VALUES(2,'clmul=clmad,karatsuba=1,reduce=shift,block=256,items=4,waves=32','size=4096,batch=1','4b9c5cb7f6595b9dfc2b1cdf66eecae633ad504ce294afe7f18cf14fc8162a0f','cc (Debian 12.2.0-14+deb12u1) 12.2.0','c14b289121bb7a363644f8668bce32cb65eeab690944d875aeab23b70f22bff8','ok','',0.00031316699994476948631,0.08437830294134597564,7,0,0,0,0,0,1798509802145820,0,0,0,1798509802194077);
INSERT INTO results VALUES(2,'clmul=clmad,karatsuba=1,reduce=shift,block=128,items=4,waves=32','size=4096,batch=1','09e2a2e425c63c38fd4606cc8821941467a0a231a1e77a88d06fb2ceb8d13a52','cc (Debian 12.2.0-14+deb12u1) 12.2.0','c14b289121bb7a363644f8668bce32cb65eeab690944d875aeab23b70f22bff8','ok','',0.00031229600000415302929,0.053277179259420520684,28,0,0,0,0,0,1798509802489949,0,1798509802489949,1798509802489949,1798509802495064);
INSERT INTO results VALUES(2,'clmul=imad,karatsuba=1,reduce=shift,block=256,items=4,waves=32','size=4096,batch=1','2cdd9cf136ce068d321bbeb6be612390cb2b5b5231e0718219d6db21fb9b1898','cc (Debian 12.2.0-14+deb12u1) 12.2.0','c14b289121bb7a363644f8668bce32cb65eeab690944d875aeab23b70f22bff8','ok','',0.00073799850002842504181,0.013069471050662145525,28,0,0,0,0,0,1798509802489949,0,1798509802489949,1798509802489949,1798509802495237);
INSERT INTO results VALUES(3,'clmul=clmad,karatsuba=0,reduce=barrett,tile=1024,layers=3,twiddles=computed,load=direct,short=no,width=4,passes=fewest,split=late,layout=natural,prefetch=0','size=16384,lanes=1,basis=standard','9558f2e78fa4e3ee1f4b9ef084490fdeeb3c88d3b23244487a1b161e24133dce','cc (Debian 12.2.0-14+deb12u1) 12.2.0','3542cbced0e8fd109197210ef84c400a718e07122ed542402e1e49d0fbc8f8d8','ok','',0.0083293179999373023747,0.24598250421050996128,3,0,0,0,0,0,1798509802996894,0,0,0,1798509803017356);
INSERT INTO results VALUES(3,'clmul=clmad,karatsuba=0,reduce=fold,tile=2048,layers=4,twiddles=computed,unroll=no,load=direct,short=yes,width=4,passes=fewest,split=late,layout=natural,prefetch=8192','size=16384,lanes=1,basis=standard','e0a101fa65c381f36cfa3bb2c7a991ed8c691b1222438138b3e23ba1a86d807f','cc (Debian 12.2.0-14+deb12u1) 12.2.0','3542cbced0e8fd109197210ef84c400a718e07122ed542402e1e49d0fbc8f8d8','ok','',0.007110582999985126662,0.5671408378144660034,7,0,0,0,0,0,1798509803147829,0,0,0,1798509803168158);
INSERT INTO results VALUES(3,'clmul=imad,karatsuba=0,reduce=shift,tile=2048,layers=4,twiddles=computed,load=direct,short=yes,width=4,passes=fewest,split=late,layout=natural,prefetch=8192','size=16384,lanes=1,basis=standard','f9895266c6fd9a4dab27a3346849905b09f3e34d70eb258cab8d1b2448005667','cc (Debian 12.2.0-14+deb12u1) 12.2.0','3542cbced0e8fd109197210ef84c400a718e07122ed542402e1e49d0fbc8f8d8','ok','',0.017884825999999520718,0.027666358061572835641,5,0,0,0,0,0,1798509805136948,0,1798509805136948,1798509805136948,1798509805142345);
INSERT INTO results VALUES(3,'clmul=clmad,karatsuba=1,reduce=shift,tile=2048,layers=4,twiddles=computed,unroll=no,load=direct,short=yes,width=4,passes=fewest,split=late,layout=natural,prefetch=8192','size=16384,lanes=1,basis=standard','3bbc8c9872d0e7fa811a92cff994b9999d84cbc631fd403a6e5047b734e9ccb9','cc (Debian 12.2.0-14+deb12u1) 12.2.0','3542cbced0e8fd109197210ef84c400a718e07122ed542402e1e49d0fbc8f8d8','ok','',0.005414362999999866588,0.03531495762897500501,5,0,0,0,0,0,1798509805136948,0,1798509805136948,1798509805136948,1798509805142186);
INSERT INTO results VALUES(3,'clmul=clmad,karatsuba=1,reduce=hybrid,steps=cscs,tile=2048,layers=4,twiddles=computed,unroll=no,load=direct,short=yes,width=4,passes=fewest,split=late,layout=natural,prefetch=8192','size=16384,lanes=1,basis=standard','597eca5e1aac75e4e766a3bbc790a3b892b0ec447dd7f39970ae1d822c0f6e82','cc (Debian 12.2.0-14+deb12u1) 12.2.0','3542cbced0e8fd109197210ef84c400a718e07122ed542402e1e49d0fbc8f8d8','ok','',0.0071563789999800064833,0.56454535177684650459,7,0,0,0,0,0,1798509804236300,0,0,0,1798509804256668);
INSERT INTO results VALUES(3,'clmul=clmad,karatsuba=1,reduce=hybrid,steps=sscs,tile=2048,layers=4,twiddles=computed,unroll=no,load=direct,short=yes,width=4,passes=fewest,split=late,layout=natural,prefetch=8192','size=16384,lanes=1,basis=standard','06bf24c3e8b889f08a27c0d643ddbd3aceffbb2aadef6a15e8f2280dc97d6544','cc (Debian 12.2.0-14+deb12u1) 12.2.0','3542cbced0e8fd109197210ef84c400a718e07122ed542402e1e49d0fbc8f8d8','ok','',0.0071670589999257572344,0.56256422614694512329,7,0,0,0,0,0,1798509804381556,0,0,0,1798509804422070);
INSERT INTO results VALUES(3,'clmul=clmad,karatsuba=1,reduce=fold,tile=2048,layers=4,twiddles=computed,unroll=no,load=direct,short=yes,width=4,passes=fewest,split=late,layout=natural,prefetch=8192','size=16384,lanes=1,basis=standard','45ebe08fd6bfe40fbce47b4dac1b532c8102c1b69b625715767f5174362b5a1f','cc (Debian 12.2.0-14+deb12u1) 12.2.0','3542cbced0e8fd109197210ef84c400a718e07122ed542402e1e49d0fbc8f8d8','ok','',0.0032556239999621539027,0.62497389134373193542,7,0,0,0,0,0,1798509804788716,0,0,0,1798509804809104);
INSERT INTO results VALUES(3,'clmul=clmad,karatsuba=1,reduce=hybrid,steps=cscs,tile=2048,layers=4,twiddles=stored,unroll=no,load=direct,short=yes,width=4,passes=fewest,split=late,layout=natural,prefetch=8192','size=16384,lanes=1,basis=standard','461abc105afeee8722409c6bb7e709857858c1467aba74f59fcdca47d350355e','cc (Debian 12.2.0-14+deb12u1) 12.2.0','3542cbced0e8fd109197210ef84c400a718e07122ed542402e1e49d0fbc8f8d8','ok','',0.0029293174999338589259,0.018634801448642147186,20,0,0,0,0,0,1798509805136948,0,1798509805136948,1798509805136948,1798509805141949);
INSERT INTO results VALUES(4,'offload=none,block=128,levels=0','size=1024,leaf_bytes=512','fcc06fbac5dc35d9e5b3058db8e0fba309b19625811ef2a2adeffb44ae8f2749','cc (Debian 12.2.0-14+deb12u1) 12.2.0','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','ok','',0.0096337039999525586608,0.14448025391222077407,3,0,0,0,0,0,1798509805472330,0,0,0,1798509805472717);
INSERT INTO results VALUES(4,'offload=adds,block=128,levels=0','size=1024,leaf_bytes=512','7f5ecbf9ae206b1a3e52c03c293fa836a1e59c5eb5b6ae99d82c93fd95435cb5','cc (Debian 12.2.0-14+deb12u1) 12.2.0','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','ok','',0.0060216220000484099728,0.3527934001843098799,3,0,0,0,0,0,1798509806196982,0,1798509806196982,1798509806196982,1798509806200880);
INSERT INTO results VALUES(4,'offload=none,block=256,levels=0','size=1024,leaf_bytes=512','40f36b604fa1385a9be9014aed628a48aaff1ba2012c0a8b6dbf26190f1ba639','cc (Debian 12.2.0-14+deb12u1) 12.2.0','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','ok','',0.0053033650000315901706,0.40381078804811892934,3,0,0,0,0,0,1798509806196982,0,1798509806196982,1798509806196982,1798509806201294);
INSERT INTO results VALUES(4,'offload=adds,block=256,levels=0','size=1024,leaf_bytes=512','a60d830aedf2c1a688f7bd3b4378c86bba0f0bbf62b18c577ba00b5935fdc381','cc (Debian 12.2.0-14+deb12u1) 12.2.0','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','ok','',0.014083067999990817042,0.0,1,0,0,0,0,0,1798509805791813,0,0,0,1798509805800229);
INSERT INTO results VALUES(4,'offload=adds,block=128,levels=1','size=1024,leaf_bytes=512','7f5ecbf9ae206b1a3e52c03c293fa836a1e59c5eb5b6ae99d82c93fd95435cb5','cc (Debian 12.2.0-14+deb12u1) 12.2.0','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','ok','',0.0049501719998943372047,0.44658246220675729132,3,0,0,0,0,0,1798509806196982,0,1798509806196982,1798509806196982,1798509806201137);
INSERT INTO results VALUES(4,'offload=adds,block=128,levels=2','size=1024,leaf_bytes=512','7f5ecbf9ae206b1a3e52c03c293fa836a1e59c5eb5b6ae99d82c93fd95435cb5','cc (Debian 12.2.0-14+deb12u1) 12.2.0','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','ok','',0.0077522870000166221871,0.30224287362035245907,3,0,0,0,0,0,1798509805905943,0,0,0,1798509805926374);
INSERT INTO results VALUES(4,'offload=adds,block=512,levels=0','size=1024,leaf_bytes=512','7e4a170faea11438129d645c04215823fac13ff59b79ee15459356e4844ba312','cc (Debian 12.2.0-14+deb12u1) 12.2.0','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','ok','',0.01128386899995348358,0.0,1,0,0,0,0,0,1798509806084216,0,0,0,1798509806084504);
INSERT INTO results VALUES(5,'offload=none,block=128,levels=2','size=1024,leaf_bytes=512','cdfe5afb3c16413639421faee0890df6c40a0c869ec4ac2401a0e89a991cc4ec','cc (Debian 12.2.0-14+deb12u1) 12.2.0','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','ok','',0.0053558380000140459742,0.0048524152516222470235,4,0,0,0,0,0,1798509807207916,0,1798509807207916,1798509807207916,1798509807210836);
INSERT INTO results VALUES(5,'offload=scaled,block=128,levels=2','size=1024,leaf_bytes=512','b0dd5c78cbd6e855ff66928ed013f9c966c071b234a41b1af8ed12fa70591979','cc (Debian 12.2.0-14+deb12u1) 12.2.0','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','ok','',0.0086661100000355872907,0.33684248179854203719,3,0,0,0,0,0,1798509806565252,0,0,0,1798509806585620);
INSERT INTO results VALUES(5,'offload=none,block=256,levels=2','size=1024,leaf_bytes=512','e71527df25a439275eab8120d8086de40ebf3cca81d359f88ea5841722a267a5','cc (Debian 12.2.0-14+deb12u1) 12.2.0','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','ok','',0.011021456999969814205,0.32887684450745069408,3,0,0,0,0,0,1798509806733835,0,0,0,1798509806734084);
INSERT INTO results VALUES(5,'offload=adds,block=128,levels=2','size=1024,leaf_bytes=512','2cfa551caeff4148403ee44d0dac3759fc17ecb65ed9bf1f22b23327d43c272f','cc (Debian 12.2.0-14+deb12u1) 12.2.0','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','ok','',0.016675438999982361565,0.0,1,0,0,0,0,0,1798509806786582,0,0,0,1798509806866558);
INSERT INTO results VALUES(5,'offload=scaled,block=256,levels=2','size=1024,leaf_bytes=512','7e7dab01927fd21d44fbfd45ad4ce817221557f43070823e923c4c9d66b341ef','cc (Debian 12.2.0-14+deb12u1) 12.2.0','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','ok','',0.0048253180000301654217,0.058121765247303294743,3,0,0,0,0,0,1798509806917022,0,0,0,1798509806917311);
INSERT INTO results VALUES(5,'offload=scaled,block=512,levels=2','size=1024,leaf_bytes=512','5dcd2db7217efb9c591f0d4fc635fdc769ad3e4af452a54db2c6cb86ab9f9b76','cc (Debian 12.2.0-14+deb12u1) 12.2.0','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','ok','',0.0058089170000243939284,0.020519530573880267326,4,0,0,0,0,0,1798509807207916,0,1798509807207916,1798509807207916,1798509807210649);
INSERT INTO results VALUES(5,'offload=scaled,block=128,levels=0','size=1024,leaf_bytes=512','b0dd5c78cbd6e855ff66928ed013f9c966c071b234a41b1af8ed12fa70591979','cc (Debian 12.2.0-14+deb12u1) 12.2.0','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','ok','',0.0048611650000793815706,0.039689148604912148632,7,0,0,0,0,0,1798509807040557,0,0,0,1798509807040817);
INSERT INTO results VALUES(5,'offload=scaled,block=128,levels=1','size=1024,leaf_bytes=512','b0dd5c78cbd6e855ff66928ed013f9c966c071b234a41b1af8ed12fa70591979','cc (Debian 12.2.0-14+deb12u1) 12.2.0','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','ok','',0.005635172000040711282,0.0319875329649861595,4,0,0,0,0,0,1798509807207916,0,1798509807207916,1798509807207916,1798509807210341);
INSERT INTO results VALUES(6,'clmul=clmad,karatsuba=0,reduce=barrett,items=1,registers=64,block=128','size=65536,batch=1','5a98b722620bc0ad805d73c78bad71c59f4e1a1708abadd7da38a0753255592e','cc (Debian 12.2.0-14+deb12u1) 12.2.0','8d253767aa78ea6d28ac5ed848e21655b24dad2aa7dcec7746f21182371f0dad','ok','',0.016929575000062868639,0.24002696464656037012,3,0,0,0,0,0,1798509807635258,0,0,0,1798509807638983);
INSERT INTO results VALUES(6,'clmul=clmad,karatsuba=1,reduce=shift,items=8,registers=64,block=128','size=65536,batch=1','373260b801c2ae68873e8c18e9e2cf55295ba44b35380065b736e4ddf953059c','cc (Debian 12.2.0-14+deb12u1) 12.2.0','8d253767aa78ea6d28ac5ed848e21655b24dad2aa7dcec7746f21182371f0dad','ok','',0.013939277999952537356,0.0048105432749058242569,3,0,0,0,0,0,1798509807768163,0,0,0,1798509807788541);
INSERT INTO results VALUES(6,'clmul=imad,karatsuba=1,reduce=shift,items=1,registers=128,block=128','size=65536,batch=1','57b7edd744dbaca140a3358a68615b771c831d04c3f32eaa99b87a74d732e39d','cc (Debian 12.2.0-14+deb12u1) 12.2.0','8d253767aa78ea6d28ac5ed848e21655b24dad2aa7dcec7746f21182371f0dad','ok','',0.025070220999964476504,0.03510541450578787137,3,0,0,0,0,0,1798509809618658,0,1798509809618658,1798509809618658,1798509809624098);
INSERT INTO results VALUES(6,'clmul=clmad,karatsuba=1,reduce=shift,items=1,registers=64,block=128','size=65536,batch=1','ed6d8df1aa2dfaa905b1f852763a1766c2bbbe4ee547096acffcc9bb8fbca321','cc (Debian 12.2.0-14+deb12u1) 12.2.0','8d253767aa78ea6d28ac5ed848e21655b24dad2aa7dcec7746f21182371f0dad','ok','',0.013038708999943082744,0.15761245995029568578,3,0,0,0,0,0,1798509808234565,0,0,0,1798509808254906);
INSERT INTO results VALUES(6,'clmul=clmad,karatsuba=1,reduce=hybrid,steps=sscs,items=1,registers=64,block=128','size=65536,batch=1','e95ee286f79feb734ef13a0c79a48cacdcbaaa9d4e8604c20e31b2ccdc909f74','cc (Debian 12.2.0-14+deb12u1) 12.2.0','8d253767aa78ea6d28ac5ed848e21655b24dad2aa7dcec7746f21182371f0dad','ok','',0.014226897000071403454,0.18399437347069075299,3,0,0,0,0,0,1798509808400527,0,0,0,1798509808400776);
INSERT INTO results VALUES(6,'clmul=clmad,karatsuba=1,reduce=shift,items=8,registers=80,block=128','size=65536,batch=1','56bc1174b214b53d71da5c93861d5ff78366cb115be0e8501555508a1a2bfa0a','cc (Debian 12.2.0-14+deb12u1) 12.2.0','8d253767aa78ea6d28ac5ed848e21655b24dad2aa7dcec7746f21182371f0dad','ok','',0.013602546000015536264,0.0028433647657156542118,3,0,0,0,0,0,1798509808510133,0,0,0,1798509808530498);
INSERT INTO results VALUES(6,'clmul=clmad,karatsuba=1,reduce=shift,items=4,registers=64,block=128','size=65536,batch=1','3c20dae5b60d4ca9215917e7a2c56977d05a384bc17e0b932d51287047caba8d','cc (Debian 12.2.0-14+deb12u1) 12.2.0','8d253767aa78ea6d28ac5ed848e21655b24dad2aa7dcec7746f21182371f0dad','ok','',0.0095972760000222478993,0.033250372291925546497,3,0,0,0,0,0,1798509809618658,0,1798509809618658,1798509809618658,1798509809623768);
INSERT INTO results VALUES(6,'clmul=clmad,karatsuba=1,reduce=shift,items=1,registers=64,block=64','size=65536,batch=1','4fbf42e8fe8a834099f66659c4f526a4f38949e9acd7b8f9e5f34f2a40ed6a55','cc (Debian 12.2.0-14+deb12u1) 12.2.0','8d253767aa78ea6d28ac5ed848e21655b24dad2aa7dcec7746f21182371f0dad','ok','',0.0099655669999947349424,0.057466223449694146807,3,0,0,0,0,0,1798509808820486,0,0,0,1798509808840876);
CREATE TABLE searches (
  subject INTEGER NOT NULL REFERENCES subjects (id),
  shape TEXT NOT NULL,
  pins TEXT NOT NULL,
  recipe TEXT NOT NULL,
  compiler TEXT NOT NULL,
  budget_seconds REAL NOT NULL, -- infinite if it measured every variant
  saved_at INTEGER NOT NULL,
  PRIMARY KEY (subject, shape, pins, recipe, compiler)
);
INSERT INTO searches VALUES(1,'size=8192','','5bc4664869fa8dabd9824a7fef9715ca51e765b86a1b523355ae6e9144dd4a8f','cc (Debian 12.2.0-14+deb12u1) 12.2.0',2.3999999999999999111,1798509801901236);
INSERT INTO searches VALUES(2,'size=4096,batch=1','','c14b289121bb7a363644f8668bce32cb65eeab690944d875aeab23b70f22bff8','cc (Debian 12.2.0-14+deb12u1) 12.2.0',0.8000000000000000444,1798509802496503);
INSERT INTO searches VALUES(3,'size=16384,lanes=1,basis=standard','','3542cbced0e8fd109197210ef84c400a718e07122ed542402e1e49d0fbc8f8d8','cc (Debian 12.2.0-14+deb12u1) 12.2.0',4.0,1798509805143348);
INSERT INTO searches VALUES(4,'size=1024,leaf_bytes=512','','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','cc (Debian 12.2.0-14+deb12u1) 12.2.0',1.1999999999999999555,1798509806202652);
INSERT INTO searches VALUES(5,'size=1024,leaf_bytes=512','','dd190e10e1e07ad55230a98a4aa4a0253eaf1037236c61c62dad44b596d6a33a','cc (Debian 12.2.0-14+deb12u1) 12.2.0',1.1999999999999999555,1798509807212174);
INSERT INTO searches VALUES(6,'size=65536,batch=1','','8d253767aa78ea6d28ac5ed848e21655b24dad2aa7dcec7746f21182371f0dad','cc (Debian 12.2.0-14+deb12u1) 12.2.0',2.3999999999999999111,1798509809625707);
CREATE TABLE code (
  hash TEXT NOT NULL PRIMARY KEY, -- of the bytes
  bytes BLOB NOT NULL
);
CREATE TABLE builds (
  operation TEXT NOT NULL,
  problem TEXT NOT NULL,
  variant TEXT NOT NULL,
  architecture TEXT NOT NULL,
  recipe TEXT NOT NULL,
  source TEXT NOT NULL,
  compiler TEXT NOT NULL,
  code TEXT NOT NULL REFERENCES code (hash),
  entries TEXT NOT NULL,  -- a line for each kernel: name, block, shared bytes, registers, spill bytes
  checksum TEXT NOT NULL, -- the hash of the nine columns above, each followed by a newline
  saved_at INTEGER NOT NULL,
  PRIMARY KEY (operation, problem, variant, architecture)
);
CREATE TABLE kernels (
  name TEXT NOT NULL PRIMARY KEY, -- the operation: "kernel:" and the file's name
  definition TEXT NOT NULL,
  checksum TEXT NOT NULL,         -- the hash of the definition
  saved_at INTEGER NOT NULL
);
CREATE INDEX open_results ON results (subject, shape, open_final_at DESC, seconds) WHERE pinned = 0;
CREATE INDEX finalists ON results (subject, shape, seconds) WHERE final_at > 0;
COMMIT;
